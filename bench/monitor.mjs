// Loaded into the site under test. On SIGUSR2 it reports the longest stall since the last report, and its peak memory.
const TICK_MS = 5;
let [last, stallMs] = [performance.now(), 0];

setInterval(() => {
  const now = performance.now();
  [last, stallMs] = [now, Math.max(stallMs, now - last - TICK_MS)];
}, TICK_MS).unref();

process.on('SIGUSR2', () => {
  console.error(JSON.stringify({ stallMs, peakMb: process.resourceUsage().maxRSS / 1024 }));
  stallMs = 0;
});
