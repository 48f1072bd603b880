// Exact decimals, smallest units and x402 assets.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  compareDecimals,
  decimalOf,
  fromSmallestUnit,
  groupDecimal,
  priceOfAsset,
  shiftDecimal,
} from '../../src/quantities/index.ts';

test.each([
  [0.0000005, '0.0000005'],
  [1.234, '1.234'],
  [1200, '1200'],
  ['12.50', '12.50'],
  ['007', '7'],
  ['0,125', '0.125'],
  ['1,234.5', '1234.5'],
  ['1.234.567', '1234567'],
  ['2.5e-3', '0.0025'],
  ['1.234', undefined],
  ['1,234', undefined],
  ['1,23,4', undefined],
  [-1, undefined],
  [2 ** 60, undefined],
  ['', undefined],
  ['1e999', undefined],
  [true, undefined],
])('the decimal of %j is %s', (value, wanted) => expect(decimalOf(value)).toBe(wanted));

test('a number keeps its value and its order, and survives a shift there and back', () => {
  const amount = fc.double({ min: 1e-30, max: 1e15, noNaN: true });
  const holds = (one, other, places) => {
    const [first, second] = [decimalOf(one), decimalOf(other)];
    expect(first).toMatch(/^\d+(\.\d+)?$/);
    expect(Number(first)).toBe(one);
    expect(compareDecimals(first, second)).toBe(Math.sign(one - other));
    expect(compareDecimals(shiftDecimal(shiftDecimal(first, places), -places), first)).toBe(0);
  };
  fc.assert(fc.property(amount, amount, fc.integer({ min: -20, max: 20 }), holds), { seed: 1 });
});

test('decimals are compared and grouped beyond what a float holds', () => {
  expect(compareDecimals('0.10000000000000000001', '0.1')).toBe(1);
  expect(compareDecimals('2.50', '2.5')).toBe(0);
  expect(groupDecimal('12345678901234567890.1250')).toBe('12,345,678,901,234,567,890.1250');
});

test.each([
  [1250, 'EUR', '12.50', true],
  [5, 'KWD', '0.005', true],
  [100, 'JPY', '100', true],
  [150, 'HUF', '1.50', true],
  [0, 'USD', '0', true],
  [12000, 'XCR', '12000', true],
  [1250, 'USDC', '1250', false],
  [3, 'XAU', '3', false],
])('%d of the smallest unit of %s is %s', (written, currency, amount, decimalsKnown) =>
  expect(fromSmallestUnit(written, currency)).toEqual({ amount, currency, decimalsKnown }),
);

test('a fraction of a smallest unit is no amount', () => expect(fromSmallestUnit(12.5, 'EUR')).toBeUndefined());

const BASE_USDC = '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913';
const SOLANA_USDC = 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v';
test.each([
  ['base', BASE_USDC, '130000', '0.13', 'USDC'],
  ['eip155:8453', BASE_USDC.toLowerCase(), '10000000', '10', 'USDC'],
  ['base', BASE_USDC, '0', '0', 'USDC'],
  ['solana', SOLANA_USDC, 1, '0.000001', 'USDC'],
  ['eip155:84532', '0x036CbD53842c5426634e7929541eC2318f3dCF7e', '1000', '0.001', 'USDC (test network)'],
])('on %s, %s × %s is %s %s', (network, asset, atomicAmount, amount, currency) =>
  expect(priceOfAsset({ network, asset, atomicAmount })).toEqual({ amount, currency }),
);

test.each([
  ['polygon', BASE_USDC],
  ['solana', SOLANA_USDC.toLowerCase()],
  ['base', 'USDC'],
  ['x) 1 USDC', BASE_USDC],
])('on %s, %s is an unknown asset', (network, asset) => {
  const { amount, currency } = priceOfAsset({ network, asset, atomicAmount: '5000' });
  expect(amount).toBe('5000');
  expect(currency).toMatch(/^atomic units of an unknown asset/);
  expect(currency).not.toContain('USDC');
});

test.each(['0.01', '-5', '', '1e6', '9'.repeat(200)])('%s is no atomic amount', (atomicAmount) =>
  expect(priceOfAsset({ network: 'base', asset: BASE_USDC, atomicAmount })).toBeUndefined(),
);
