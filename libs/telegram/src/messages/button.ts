import type { InlineKeyboardButton } from 'telegraf/types';

const MAX_DATA_BYTES = 64;
const SEPARATOR = ':';
const DURABLE_MARK = '!';

type Field = string | number;

/**
 * A kind of button. Its data holds all that its handler needs, so it keeps working after a restart.
 * A tap on a durable button is acknowledged to Telegram only once its handler has answered it.
 */
export class Button {
  private static readonly names = new Set<string>();
  private readonly name: string;

  constructor(name: string, { durable = false } = {}) {
    this.name = durable ? DURABLE_MARK + name : name;
    if (Button.names.has(this.name)) throw new Error(`Two kinds of button are named ${name}`);
    Button.names.add(this.name);
  }

  static isDurable(data: string): boolean {
    return data.startsWith(DURABLE_MARK);
  }

  with(label: string, ...fields: Field[]): InlineKeyboardButton {
    const data = this.encode(fields);
    if (!this.fits(...fields)) throw new Error(`A button's data is over ${MAX_DATA_BYTES} bytes: ${data}`);
    return { text: label, callback_data: data };
  }

  fits(...fields: Field[]): boolean {
    return Buffer.byteLength(this.encode(fields)) <= MAX_DATA_BYTES;
  }

  /** The fields in a tap's data, or null if it is not this button's. Clients can send any data. */
  read(data: string): string[] | null {
    const [name, ...fields] = data.split(SEPARATOR);
    try {
      return name === this.name ? fields.map(decodeURIComponent) : null;
    } catch {
      return null;
    }
  }

  private encode(fields: Field[]): string {
    return [this.name, ...fields.map((field) => String(field).replace(/[%:]/g, encodeURIComponent))].join(
      SEPARATOR,
    );
  }
}
