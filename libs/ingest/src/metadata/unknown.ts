/** The word that Calibre stores for a missing author or title, in each language of its interface. */
const UNKNOWN = new Set(
  `anaithnid, bilinmiyor, bitazwi, chưa xác định, desconegut, desconhecido, desconocido,
  desconocío, descoñecido, dianav, dieithr, ezezaguna, hindi kilala, i panjohur,
  inconnu, inconnu(e), ismeretlen, naməlum, nayê zanîn, nazynoms, necunoscut(ă),
  nekonata, nepoznat, nepoznato, nezināms, neznano, neznáme, neznámý, nežinoma,
  nieznany, noma'lum, okänd, onbekend, ora dimangertèni, sconosciuto, tidak diketahui,
  tundmatu, tuntematon, ukendt, ukjend, ukjent, unbekannt, unknown, ókent, óþekkt,
  άγνωστο, невядома, невідомий, неизвестно, неизвестный, непознато, тодорхойгүй, անհայտ,
  אומבאקאנט, לא ידוע, مجهول, ناشناخته, نامعلوم, يوچۇن, अज्ञात, অজানা, অজ্ঞাত, ਅਗਿਆਤ,
  અજ્ઞાત, ଅଜଣା, தெரியாத, ಗೊತ್ತಿಲ್ಲದ, അജ്ഞാതം, නොදනී, ไม่รู้จัก, မျိုးမည်မသိ, უცნობია,
  不明, 未知, 알 수 없음`.split(/,\s+/),
);

export function isUnknown(name: string): boolean {
  return UNKNOWN.has(name.toLowerCase());
}
