/** Calibre writes the year 101 for "no date". */
const FIRST_YEAR = 102;
const LAST_YEAR = 2200;

const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d)[\d:.]* ?(Z|[+-]\d\d:?\d\d))?/;

/** Calibre applies today's offset to every date, where `Date` would use Madrid's solar time for 1605. */
export function timeZoneOffset(): number {
  return new Date(new Date().getFullYear(), 0, 1).getTimezoneOffset();
}

function localYear(instant: number): number {
  return new Date(instant - timeZoneOffset() * 60_000).getUTCFullYear();
}

/** Whether it is an instant around New Year. */
export function dependsOnTimeZone(date: string | null | undefined): boolean {
  return /^\s*(?!010[01])\d{4}-(?:12-31|01-01)[T ][\d:.]+ ?[Z+-]/.test(date ?? '');
}

function yearIn(date: string): number {
  const iso = ISO_DATE.exec(date);
  if (!iso) return Number(/(?<!\d)(\d{4})(?:[01]\d[0-3]\d)?(?!\d)/.exec(date)?.[1]);
  const [, year, month, day, time, zone] = iso;
  if (Number(month) > 12 || Number(day) > 31) return NaN;
  return zone && dependsOnTimeZone(date)
    ? localYear(Date.parse(`${year}-${month}-${day}T${time}${zone}`))
    : Number(year);
}

/** The year of a date as the owner's time zone has it. */
export function normalizeYear(date: string | null | undefined): number | null {
  const year = date ? yearIn(date.trim()) : NaN;
  return year >= FIRST_YEAR && year <= LAST_YEAR ? year : null;
}
