/** `crypto.randomUUID` is missing over plain HTTP, as on a home network. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('-');
}
