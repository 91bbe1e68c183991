import type { InlineKeyboardButton } from 'telegraf/types';

const MAX_DATA_BYTES = 64;
const DURABLE_PREFIX = '!';

type Field = string | number;

/** The fields in what follows a button's name. Clients can send any data. */
export function decodeFields(encoded: string | undefined): string[] {
  return encoded?.split(':').map((field) => field.replace(/%25|%3A/g, decodeURIComponent)) ?? [];
}

/**
 * A kind of button. Its data holds all that its handler needs, so it keeps working after a restart.
 * A tap on a durable button is acknowledged to Telegram only once its handler has answered it.
 */
export class Button {
  private static readonly names = new Set<string>();
  /** For `@Action`. The handler finds the fields in `ctx.fields`. */
  readonly trigger: RegExp;
  private readonly name: string;

  /** `name` is of letters and hyphens. */
  constructor(name: string, { durable = false } = {}) {
    this.name = durable ? DURABLE_PREFIX + name : name;
    if (Button.names.has(this.name)) throw new Error(`Two kinds of button are named ${name}`);
    Button.names.add(this.name);
    this.trigger = new RegExp(`^${this.name}(?::(.*))?$`, 's');
  }

  static isDurable(data: string): boolean {
    return data.startsWith(DURABLE_PREFIX);
  }

  with(label: string, ...fields: Field[]): InlineKeyboardButton {
    const data = this.encode(fields);
    if (!this.fits(...fields)) throw new Error(`A button's data is over ${MAX_DATA_BYTES} bytes: ${data}`);
    return { text: label, callback_data: data };
  }

  fits(...fields: Field[]): boolean {
    return Buffer.byteLength(this.encode(fields)) <= MAX_DATA_BYTES;
  }

  is(button: InlineKeyboardButton): boolean {
    return 'callback_data' in button && this.trigger.test(button.callback_data);
  }

  private encode(fields: Field[]): string {
    return [this.name, ...fields.map((field) => String(field).replace(/[%:]/g, encodeURIComponent))].join(
      ':',
    );
  }
}
