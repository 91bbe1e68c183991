import { type Element, walk } from '../markup/tree';
import type { Resource } from '../publication';
import type { Page } from './pages';

/** A book's ids may hold anything; XHTML's may not. */
function validId(id: string): string {
  return id.replace(
    /^(?![a-z])|[^\w.-]/gi,
    (character) => `_${character.codePointAt(0)?.toString(16) ?? ''}`,
  );
}

function externalUrl(href: string): string | undefined {
  if (!/^(?:https?|mailto):/i.test(href) || !URL.canParse(href)) return undefined;
  return new URL(href).href.replace(/[|^{}[\]\\`]|%(?![\da-f]{2})/gi, encodeURIComponent);
}

/** Points each `#id` at the page that has it, and drops what leads nowhere. Returns the way to an id. */
export function resolveLinks(
  pages: Page[],
  resources: Map<string, Resource>,
): (id: string) => string | undefined {
  const targets = new Map<string, string>();
  const links: Element[] = [];
  for (const { name: page, body } of pages) {
    const taken = new Set<string>();
    const visit = (found: Element): void => {
      const { attributes } = found;
      const { id, src = '', alt = '' } = attributes;
      if (id !== undefined) {
        attributes['id'] = taken.has(validId(id)) ? undefined : validId(id);
        taken.add(validId(id));
        if (!targets.has(id)) targets.set(id, `${page}#${validId(id)}`);
      }
      if (found.name === 'a') links.push(found);
      if (found.name !== 'img') return;
      if (resources.has(src)) attributes['alt'] = alt;
      else Object.assign(found, { name: 'span', attributes: { id: attributes['id'] }, children: [alt] });
    };
    visit(body);
    walk(body, visit);
  }
  for (const { attributes } of links) {
    const { href = '' } = attributes;
    attributes['href'] = href.startsWith('#') ? targets.get(href.slice(1)) : externalUrl(href);
  }
  return (id) => targets.get(id);
}
