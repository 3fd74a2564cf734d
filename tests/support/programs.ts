import { test } from "bun:test";

const SEARCH_PATH = `${process.env.PATH}:/usr/sbin`;

export function findProgram(name) {
  return Bun.which(name, { PATH: SEARCH_PATH });
}

/** `test`, or a skip that names the missing program and says how to get it. */
export function testWith(program, howToGet, found = findProgram(program)) {
  return found ? test : (name, body) => test.skip(`${name} [needs ${program}: ${howToGet}]`, body);
}
