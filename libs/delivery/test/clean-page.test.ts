import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cleanPage } from '../src/parts/unpacking/clean-page';

const clean = (source: string, bare = false) =>
  cleanPage(source, {
    bare,
    flows: true,
    language: 'en',
    linkTo: (href) => (href === 'next.html' ? '1#' : undefined),
    fileAt: (href) => (href.endsWith('.png') ? { url: href, size: 50_000 } : undefined),
    styleAt: (href) => (href === 'book.css' ? 'p { font-size: 12pt }' : undefined),
  });
const bodyOf = (source: string) => /<body>(.*)<\/body>/s.exec(clean(source))?.[1];

it.for([
  ['<title/><p>a<br>b<p>c &nbsp;&amp; d', '<p>a<br></br>b</p><p>c \u00a0&amp; d</p>'],
  ['<P CLASS=x>a<a name="n"/>b</P>', '<p class="x">a<a name="n"></a>b</p>'],
  ['<a href="next.html">on</a>', '<a href="#" data-reader-link="1#">on</a>'],
  ['<object data="film"><p>fallback</p></object>', '<p>fallback</p>'],
  ['<img src="a.png"/><img src="b.png"/>', '<img src="a.png"></img><img data-reader-picture="b.png"></img>'],
  [
    '<svg:svg viewBox="0 0 1 1"></svg:svg>',
    '<svg viewBox="0 0 1 1" xmlns="http://www.w3.org/2000/svg"></svg>',
  ],
])('keeps what %s means', ([source, body]) => expect(bodyOf(source!)).toBe(body));

it('brings the styles into the page, in sizes that follow the reader’s', () => {
  const source = '<link rel="stylesheet" href="book.css"/><p style="color: red">a</p>';
  expect(clean(source)).toContain('<style>p { font-size: 1rem }</style>');
  expect(clean(source, true)).not.toContain('style');
});

it('gives balanced tags with nothing that runs or leaves, whatever the soup', () => {
  const piece = fc.constantFrom(
    ...'<p> </p> <svg> </svg> <script> </script> <x:script> <style> </style> <![CDATA[ ]]> <!-- --> <form> <iframe> <noscript> <math> <foreignObject> <title> <textarea> < > " \0 text'.split(
      ' ',
    ),
    '<img ONerror="run()" src="//other/x">',
    '<a href="javascript:run()">',
    '<meta http-equiv="refresh" content="0">',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25, size: 'max' }), (pieces) => {
      const open: string[] = [];
      for (const [tag, closes, name] of clean(pieces.join('')).matchAll(/<(\/?)([^\s>]*)[^>]*>/g)) {
        expect(tag).not.toMatch(/^<(script|iframe|form|meta)\b|\s(on\w+|src|href)="/i);
        if (closes) expect(open.pop()).toBe(name);
        else open.push(name!);
      }
      expect(open).toEqual([]);
    }),
    { seed: 1, numRuns: 1500 },
  );
});
