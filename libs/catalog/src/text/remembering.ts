/**
 * `derive`, with up to `most` results kept. Then all are forgotten at once: an LRU's bookkeeping would cost
 * about as much as it saves here.
 */
export function remembering(most: number, derive: (text: string) => string): (text: string) => string {
  const results = new Map<string, string>();
  return (text) => {
    let result = results.get(text);
    if (result !== undefined) return result;
    if (results.size >= most) results.clear();
    results.set(text, (result = derive(text)));
    return result;
  };
}
