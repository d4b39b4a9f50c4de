// The build reads these files as text.

declare module "*.csv" {
  const text: string;
  export default text;
}
