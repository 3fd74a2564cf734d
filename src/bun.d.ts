// What Bun 1.5 has and the newest bun-types does not declare yet.
interface ImportMeta {
  glob<Module>(pattern: string): Record<string, () => Promise<Module>>;
  glob<Module>(pattern: string, options: { eager: true }): Record<string, Module>;
}

declare module "*.md" {
  const text: string;
  export default text;
}
