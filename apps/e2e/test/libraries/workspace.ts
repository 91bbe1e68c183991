import { join } from 'node:path';
import type { BookPage } from '@anaquel/contracts';
import { tempFolder } from '@anaquel/fixtures';
import { onTestFinished } from 'vitest';
import { Product, type ProductOptions } from '../../src';

/** A temporary folder, and products on libraries in it, all of which end with the test. */
export function workspace() {
  const folder = tempFolder();
  const products: Product[] = [];
  onTestFinished(async () => {
    await Promise.all(products.map((product) => product.close()));
    folder.remove();
  });
  const path = (...names: string[]) => join(folder.path, ...names);
  const product = (libraries: string[], options: ProductOptions = {}) => {
    products.push(new Product({ libraries: libraries.map((name) => path(name)), scanned: true, ...options }));
    return products.at(-1)!;
  };
  return { path, product };
}

export async function allBooks(product: Product, query = '') {
  const books: BookPage['items'] = [];
  for (let cursor: string | null = ''; cursor !== null;) {
    const page: BookPage = await product.get(`/api/books?limit=100${query}${cursor && `&cursor=${cursor}`}`);
    books.push(...page.items);
    cursor = page.nextCursor;
  }
  return books.map((book) => ({ ...book, coverUrl: book.coverUrl && 'signed' }));
}

export async function titles(product: Product, query = '') {
  return (await allBooks(product, query)).map(({ title }) => title).sort();
}
