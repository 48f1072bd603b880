// json.dumps(value, sort_keys=True, separators=(",", ":")), which the Python SDK signed before it took up RFC 8785.
import { escapeUnit, type Json } from '../../../json/values.ts';

const asciiString = (text: string) => JSON.stringify(text).replace(/[\x7f-\uffff]/g, escapeUnit);
const byCodePoint = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

function float(value: number): string {
  const [digits, exponent] = value.toExponential().split('e') as [string, string];
  const power = Number(exponent);
  if (power < -4 || power >= 16) return `${digits}e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

export function pythonJson(value: Json | undefined, integers: 'as-floats' | 'as-integers'): string {
  if (typeof value === 'string') return asciiString(value);
  if (typeof value === 'number')
    return integers === 'as-integers' && Number.isInteger(value) ? String(value) : float(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map((item) => pythonJson(item, integers)).join(',')}]`;
  const keys = Object.keys(value).sort(byCodePoint);
  return `{${keys.map((key) => `${asciiString(key)}:${pythonJson(value[key], integers)}`).join(',')}}`;
}
