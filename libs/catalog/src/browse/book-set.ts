/** Books' numbers. Filling and asking it is quicker than a `Set`. */
export class BookSet {
  readonly numbers: number[] = [];
  private readonly flags: Uint8Array;

  constructor(lists: number[][]) {
    const highest = Math.max(...lists.map((list) => list.reduce((most, num) => Math.max(most, num), 0)));
    this.flags = new Uint8Array(highest + 1);
    for (const list of lists) {
      for (const num of list) {
        if (!this.has(num)) this.numbers.push(num);
        this.flags[num] = 1;
      }
    }
  }

  has(num: number): boolean {
    return this.flags[num] === 1;
  }
}
