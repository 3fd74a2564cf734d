import PoolStatus from "../../pool/status.ts";

export default class ServePoolStatus extends PoolStatus {
  static override usage = PoolStatus.Usage({
    category: "Agents",
    description: "The same as `pool status`",
    examples: [["On the daemon's machine", "$0 serve pool status --root ~/pool"]],
  });
}
