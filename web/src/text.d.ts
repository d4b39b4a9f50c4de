// The build reads these files as text.

declare module "*.toml" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.csv" {
  const text: string;
  export default text;
}
