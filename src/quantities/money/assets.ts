// The tokens that x402 quotes ask for. Any contract can call itself USDC, so only its network and address identify one.
import type { Scalar } from '../../json/values.ts';
import { decimalOf, shiftDecimal } from '../decimals.ts';

interface Network {
  /** Its CAIP-2 id, as x402 version 2 writes it. */
  id: string;
  /** Its name in version 1. */
  name: string;
  isTest?: boolean;
  tokens: Record<string, string>;
}

/** Every token below has six decimals. */
const DECIMALS = 6;
const NETWORKS: Network[] = [
  {
    id: 'eip155:8453',
    name: 'base',
    tokens: { USDC: '0x833589fcd6edb6e08f4c7c32d4f71b54bda02913', EURC: '0x60a3e35cc302bfa44cb288bc5a4f316fdb1adb42' },
  },
  {
    id: 'eip155:1',
    name: 'ethereum',
    tokens: { USDC: '0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48', EURC: '0x1abaea1f7c830bd89acc67ec4af516284b1bc33c' },
  },
  { id: 'eip155:10', name: 'optimism', tokens: { USDC: '0x0b2c639c533813f4aa9d7837caf62653d097ff85' } },
  { id: 'eip155:137', name: 'polygon', tokens: { USDC: '0x3c499c542cef5e3811e1192ce70d8cc03d5c3359' } },
  {
    id: 'eip155:42161',
    name: 'arbitrum',
    tokens: { USDC: '0xaf88d065e77c8cc2239327c5edb3a432268e5831', USDT: '0xfd086bc7cd5c481dcc9c85ebe478a1c0b69fcbb9' },
  },
  {
    id: 'eip155:43114',
    name: 'avalanche',
    tokens: {
      USDC: '0xb97ef9ef8734c71904d8002f8b6bc66dd9c48a6e',
      USDT: '0x9702230a8ea53601f5cd2dc00fdbc13d4df4a8c7',
      EURC: '0xc891eb4cbdeff6e073e859e987815ed1505c2acd',
    },
  },
  {
    id: 'solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp',
    name: 'solana',
    tokens: {
      USDC: 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v',
      EURC: 'HzwqbKZw8HxMN6bF2yFZNrht3c2iXXzpKcFu7uBEDKtr',
    },
  },
  {
    id: 'eip155:84532',
    name: 'base-sepolia',
    isTest: true,
    tokens: { USDC: '0x036cbd53842c5426634e7929541ec2318f3dcf7e' },
  },
  {
    id: 'eip155:11155111',
    name: 'sepolia',
    isTest: true,
    tokens: { USDC: '0x1c7d4b196cb0c7b01d743fbc6116a902379c7238' },
  },
  {
    id: 'eip155:421614',
    name: 'arbitrum-sepolia',
    isTest: true,
    tokens: { USDC: '0x75faf114eafb1bdbe2f0316df893fd58ce46aa4d' },
  },
  {
    id: 'eip155:43113',
    name: 'avalanche-fuji',
    isTest: true,
    tokens: { USDC: '0x5425890298aed601595a70ab815c96711a31bc65' },
  },
  {
    id: 'eip155:80002',
    name: 'polygon-amoy',
    isTest: true,
    tokens: { USDC: '0x41e94eb019c0762f9bfcf9fb1e58725bfb0e7582' },
  },
  {
    id: 'solana:EtWTRABZaYq6iMfeYKouRu166VU2xqa1',
    name: 'solana-devnet',
    isTest: true,
    tokens: { USDC: '4zMMC9srt5Ri5X14GAgXhaHii3GnPAEERYPJgZJDncDU' },
  },
];

function networkOf(text: string): Network | undefined {
  const spelled = text
    .toLowerCase()
    .replace(/[ _]/g, '-')
    .replace(/-mainnet$/, '');
  return NETWORKS.find(({ id, name }) => id === text || id === `eip155:${text}` || name === spelled);
}

/** One name for a network, however it is spelled. */
export const networkName = (network: string): string => networkOf(network)?.name ?? network;

export const isKnownNetwork = (network: string): boolean => networkOf(network) !== undefined;

export const isTestNetwork = (network: string): boolean =>
  networkOf(network)?.isTest ?? /test|devnet|sepolia|goerli|holesky|amoy|fuji|mumbai/i.test(network);

/** A test network's token is worth nothing, so it never goes by the real one's code. */
export const testTokenName = (code: string): string => `${code} (test network)`;

export const isContractAddress = (text: string): boolean =>
  /^(?:0x[\da-fA-F]{40}|[1-9A-HJ-NP-Za-km-z]{32,44})$/.test(text);

/** The code of the token at this address, whether real or for tests. Only hexadecimal addresses ignore case. */
export function tokenAt(network: string, address: string): string | undefined {
  const wanted = address.startsWith('0x') ? address.toLowerCase() : address;
  return Object.entries(networkOf(network)?.tokens ?? {}).find(([, known]) => known === wanted)?.[0];
}

/** What a quote asks for. It gives nothing unless the amount is a whole number of atomic units, as x402 requires. */
export function priceOfAsset(quote: {
  network: string;
  asset: string;
  atomicAmount: Scalar;
}): { amount: string; currency: string } | undefined {
  const { network, asset, atomicAmount } = quote;
  const atomic = /^\d+$/.test(String(atomicAmount)) ? decimalOf(atomicAmount) : undefined;
  if (atomic === undefined) return undefined;
  const code = tokenAt(network, asset);
  if (code) {
    const amount = shiftDecimal(atomic, -DECIMALS).replace(/\.?0{0,6}$/, '');
    return { amount, currency: isTestNetwork(network) ? testTokenName(code) : code };
  }
  // The address and network keep two unknown assets from being compared. A name that the quote gives is never repeated.
  const where = networkOf(network)?.id ?? (/^[\w:-]{1,64}$/.test(network) ? network : 'an unnamed network');
  const which = isContractAddress(asset) ? asset.replace(/^0x.*/, (hex) => hex.toLowerCase()) : 'no known address';
  return { amount: atomic, currency: `atomic units of an unknown asset (${which} on ${where})` };
}
