function cleanPart(part: string, maxLength: number): string {
  const spaced = part
    .replace(/\p{M}/gu, '')
    .replace(/[<>:"\\|?*&`']|[^ -~\p{L}\p{N}]/gu, ' ')
    .replace(/^[ .]+/, '');
  return [...spaced]
    .slice(0, maxLength)
    .join('')
    .replace(/[ .]+$/, '');
}

/** The name that a chat shows for an uploaded file. */
export function cleanFileName(path: string): string {
  const name = path.split(/[\\/]/).at(-1)!;
  const dot = name.lastIndexOf('.');
  const [stem, extension] = dot > 0 ? [name.slice(0, dot), name.slice(dot + 1)] : [name, ''];
  return [cleanPart(stem, 64), cleanPart(extension, 16)].filter(Boolean).join('.') || 'file';
}
