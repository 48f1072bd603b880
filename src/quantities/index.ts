// Turns the fields that operators invent into typed values: prices, durations, places, rates and a yes or no on
// training.
// A wrong value is worse than none, so a field gives a value only when its name and its whole text are understood.
export { compareDecimals, decimalOf, groupDecimal, shiftDecimal } from './decimals.ts';
export { readDurations } from './durations.ts';
export { fieldsOf } from './fields.ts';
export { priceOfAsset } from './money/assets.ts';
export { fromSmallestUnit } from './money/currencies.ts';
export { isPlaceholder } from './placeholders.ts';
export { isWithinPlace, placeCodeOf } from './places/codes.ts';
export { readPlaces } from './places/read.ts';
export { readPrices } from './prices/read.ts';
export { type Rate, readRates } from './rates/read.ts';
export type { FieldReading } from './reading.ts';
export { readTraining, type Training } from './training.ts';
