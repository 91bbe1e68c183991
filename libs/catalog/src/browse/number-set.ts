/** Numbers of books or names, at one bit each. Filling and asking it is quicker than a `Set`. */
export class NumberSet {
  private readonly bits: Uint8Array;

  constructor(numbers: number[]) {
    this.bits = new Uint8Array((numbers.reduce((highest, num) => Math.max(highest, num), 0) >> 3) + 1);
    for (const num of numbers) this.bits[num >> 3]! |= 1 << (num & 7);
  }

  has(num: number): boolean {
    return ((this.bits[num >> 3] ?? 0) & (1 << (num & 7))) !== 0;
  }
}
