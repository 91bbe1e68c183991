/** Whether books in a language run from the right. Their tags may have two letters or three. */
export function isRightToLeft(language = ''): boolean {
  return /^(?:ar|ara|he|heb|fa|fas|per|ur|urd|yi|yid)(?:-|$)/i.test(language);
}
