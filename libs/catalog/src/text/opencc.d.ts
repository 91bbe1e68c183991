declare module 'opencc-js/dict/*' {
  /** `from to`, with `|` between entries. There may be several `to`, likeliest first. */
  const table: string;
  export default table;
}
