/** The word for an entry that is no longer active. JSON keeps the Python specflo's "superseded" for both. */
export const fateOf = (supersededBy: string | null): string => (supersededBy ? "superseded" : "dropped");
