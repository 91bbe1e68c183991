import { isUnknown } from '../metadata/unknown';

const PROGRAM_DEFAULT =
  /^(?:untitled(?: document)?|no title|sin t[ií]tulo|sans titre|unbenannt|ohne titel|senza titolo|sem t[ií]tulo|без названия|documento?(?=\s?\d)|powerpoint presentation|\[.* title here\])[\s-]?\d{0,2}$/i;
const SOURCE_FILE =
  /^microsoft (?:word|powerpoint) - |\S\.(?:docx?|rtf|odt|indd|qx[dp]|p65|pmd|fm|dvi|tex|pdf|e?ps|txt|x?html?|pptx?|cdr|tiff?|jpe?g|djvu|epub|mobi)$/i;

/** What a program fills in when nobody typed anything, or the name of the file that it converted. */
export function isPlaceholder(text: string): boolean {
  const trimmed = text.trim();
  return !trimmed || PROGRAM_DEFAULT.test(trimmed) || SOURCE_FILE.test(trimmed) || isUnknown(trimmed);
}
