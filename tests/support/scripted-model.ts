/**
 * An OpenAI-style chat endpoint on loopback. `script(request, index)` answers each request with one of:
 * a string; `{ text, tool: { name, args }, promptTokens }`; `{ status, body }` for a provider failure.
 * Each request is kept, with `text` holding all that the model was sent and `last` its final message.
 * `keyInfo` gives what `GET /key` says of the account.
 */
export function scriptedModel(script, { keyInfo = () => ({}) } = {}) {
  const requests = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch(incoming) {
      if (incoming.method === "GET") return Response.json({ data: keyInfo(incoming) });
      const body = await incoming.json();
      const messages = body.messages.map(({ role, content }) => ({ role, text: textOf(content) }));
      const text = messages.map((message) => message.text).join("\n");
      const request = { body, headers: incoming.headers, messages, text, last: messages.at(-1) };
      const reply = await script(request, requests.push(request) - 1);
      return respond(typeof reply === "string" ? { text: reply } : reply, requests.length);
    },
  });
  return { url: `http://127.0.0.1:${server.port}/v1`, requests, stop: () => server.stop(true) };
}

function textOf(content) {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
}

function respond({ text, tool, promptTokens = 100, status, body }, serial) {
  if (status) return Response.json(body ?? { error: { message: `scripted ${status}` } }, { status });
  const call = tool && { name: tool.name, arguments: JSON.stringify(tool.args) };
  const delta = {
    role: "assistant",
    content: text,
    tool_calls: call && [{ index: 0, id: `call_${serial}`, type: "function", function: call }],
  };
  const usage = { prompt_tokens: promptTokens, completion_tokens: 10, total_tokens: promptTokens + 10 };
  const chunks = [
    { choices: [{ index: 0, delta }] },
    { choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }] },
    { choices: [], usage },
  ];
  const events = [...chunks.map((chunk) => JSON.stringify({ id: `chat_${serial}`, ...chunk })), "[DONE]"];
  return new Response(events.map((event) => `data: ${event}\n\n`).join(""), {
    headers: { "content-type": "text/event-stream" },
  });
}
