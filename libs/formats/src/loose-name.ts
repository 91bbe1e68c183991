/** Equal for names that Windows or macOS take to be the same file. */
export function looseName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}
