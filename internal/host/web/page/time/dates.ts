// Every way to learn the date.

import { dateAt, now, origin, read } from "../core/clock";
import { disguise, patch, patchConstructor, patchGetter, patchSetter } from "../core/patch";
import { realDateNow } from "../core/real";

const RealDate = Date;

function dateNow(): number {
  return dateAt(read());
}

// A plain function and not a proxy, because games make dates in hot loops.
function installDate(): void {
  function GameDate(...args: unknown[]): Date | string {
    if (!new.target) return new RealDate(dateNow()).toString();
    if (args.length === 0 && new.target === GameDate) return new RealDate(dateNow());
    return Reflect.construct(RealDate, args.length === 0 ? [dateNow()] : args, new.target);
  }
  patch(RealDate, "now", () => () => dateNow());
  Object.defineProperties(GameDate, Object.getOwnPropertyDescriptors(RealDate));
  RealDate.prototype.constructor = GameDate;
  Reflect.set(globalThis, "Date", disguise(GameDate, RealDate));
}

function installIntl(): void {
  const formats = Intl.DateTimeFormat.prototype;
  const orNow = (date?: Date | number): Date | number => (date === undefined ? dateNow() : date);
  patchGetter(formats, "format", (self, native) => (date?: Date) => native(self)(orNow(date)));
  patch(formats, "formatToParts", (native) => {
    return function (this: Intl.DateTimeFormat, date?: Date) {
      return native.call(this, orNow(date));
    };
  });
}

function installTemporal(): void {
  if (typeof Temporal === "undefined") return;
  const { Now, Instant } = Temporal;
  const instant = (): Temporal.Instant => Instant.fromEpochMilliseconds(dateNow());
  const zoned = (zone = Now.timeZoneId()): Temporal.ZonedDateTime => instant().toZonedDateTimeISO(zone);
  patch(Now, "instant", () => () => instant());
  patch(Now, "zonedDateTimeISO", () => (zone) => zoned(zone));
  patch(Now, "plainDateTimeISO", () => (zone) => zoned(zone).toPlainDateTime());
  patch(Now, "plainDateISO", () => (zone) => zoned(zone).toPlainDate());
  patch(Now, "plainTimeISO", () => (zone) => zoned(zone).toPlainTime());
}

function installDocumentDates(): void {
  const documents = globalThis.Document?.prototype;
  patchGetter(documents, "lastModified", () => {
    const date = new RealDate(dateAt(origin));
    const day = date.toLocaleDateString("en-US", { month: "2-digit", day: "2-digit", year: "numeric" });
    return `${day} ${date.toLocaleTimeString("en-GB")}`;
  });
  // The browser judges a cookie's date by the real one, and would drop one that the game means to keep.
  patchSetter(documents, "cookie", (self, cookie, native) => {
    const withAge = String(cookie).replace(/;\s*expires=([^;]*)/i, (whole, text) => {
      const left = RealDate.parse(text) - dateAt(now());
      if (Number.isNaN(left)) return whole;
      return `; expires=${new RealDate(left > 0 ? realDateNow() + left : 0).toUTCString()}`;
    });
    native(self, withAge);
  });
}

export function installDates(): void {
  installDate();
  installIntl();
  installTemporal();
  installDocumentDates();
  patchConstructor<File, [unknown, unknown, FilePropertyBag?]>(
    globalThis,
    "File",
    ([parts, name, options], native) => {
      return native(parts, name, { lastModified: dateAt(now()), ...options });
    },
  );
}
