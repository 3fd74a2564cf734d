// How the model APIs of Claude Code and Codex stream one reply: `text`, or a `tool` call with `name` and `args`.
// A Codex tool that takes free text, such as apply_patch, has `input` in place of `args`.

export function anthropicEvents({ text, tool }, serial) {
  const usage = { input_tokens: 100, output_tokens: 10 };
  const message = { id: `msg_${serial}`, type: "message", role: "assistant", model: "m", content: [], usage };
  const content_block = tool
    ? { type: "tool_use", id: `toolu_${serial}`, name: tool.name, input: {} }
    : { type: "text", text: "" };
  const delta = tool
    ? { type: "input_json_delta", partial_json: JSON.stringify(tool.args) }
    : { type: "text_delta", text };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

export function responsesEvents({ text, tool }, serial) {
  const id = `resp_${serial}`;
  const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
  const item = tool
    ? responsesCall(tool, `call_${serial}`)
    : { type: "message", id: `msg_${serial}`, role: "assistant", content: [{ type: "output_text", text }] };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ];
}

function responsesCall({ name, args, input }, call_id) {
  return input === undefined
    ? { type: "function_call", call_id, name, arguments: JSON.stringify(args) }
    : { type: "custom_tool_call", call_id, name, input };
}

/** Like `scriptedModel`, for an API whose stream `eventsOf` writes. A request's `text` is every string that it holds. */
export function scriptedEndpoint(path, eventsOf, script) {
  const requests = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch(incoming) {
      if (incoming.method !== "POST" || new URL(incoming.url).pathname !== path) {
        return new Response(null, { status: 404 });
      }
      const body = await incoming.json();
      const request = { body, headers: incoming.headers, text: stringsOf(body).join("\n") };
      const reply = await script(request, requests.push(request) - 1);
      if (reply.status) return Response.json({ error: { message: `scripted ${reply.status}` } }, reply);
      const events = eventsOf(typeof reply === "string" ? { text: reply } : reply, requests.length);
      return new Response(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""), {
        headers: { "content-type": "text/event-stream" },
      });
    },
  });
  return { url: `http://127.0.0.1:${server.port}/v1`, requests, stop: () => server.stop(true) };
}

function stringsOf(value) {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsOf) : [];
}
