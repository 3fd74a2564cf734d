// Speaks just enough of pi's rpc mode to show the habits named in its arguments.
const has = (habit) => process.argv.includes(habit);
const say = (frame) => console.log(JSON.stringify(frame));

if (has("stubborn")) process.on("SIGTERM", () => {});
if (has("stubborn") || has("mute")) setInterval(() => {}, 1000);

for await (const line of console) {
  if (has("junk")) console.log('Segmentation \x1b[31mwarning\nnull\n[1]\n{"no":"type"}\n{"half":');
  if (has("mute") || line === "") continue;
  const { id, type, message } = JSON.parse(line);
  say({ id, type: "response", command: type, success: true, data: { disposition: "started" } });
  if (type !== "prompt") continue;
  say({ type: "agent_start" });
  if (has("parrot")) console.log(message);
  say({ type: "message_end", message: { role: "assistant", content: [{ type: "text", text: `echo: ${message}` }] } });
  say({ type: "agent_settled", aborted: false });
}
