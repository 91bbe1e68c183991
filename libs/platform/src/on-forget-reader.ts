/**
 * The hook of a provider that stores something about readers. When one asks to be forgotten, all such
 * providers are called in one transaction, so the work must be synchronous SQL.
 */
export interface OnForgetReader {
  onForgetReader(readerId: number): void;
}
