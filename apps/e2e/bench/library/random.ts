/** Seeded random choices (mulberry32). */
export class Random {
  constructor(private state: number) {}

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.between(0, items.length - 1)]!;
  }

  /** The item of rank r comes with a probability proportional to 1 / (r + flatness). */
  zipf<Item>(items: Item[], flatness = 1): Item {
    return items[Math.floor(flatness * (1 + items.length / flatness) ** this.fraction() - flatness)]!;
  }

  shuffled<Item>(items: Item[]): Item[] {
    return items
      .map((item) => ({ item, place: this.fraction() }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }
}
