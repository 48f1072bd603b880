// Loaded into the site under test. On SIGUSR2 it reports on the time since the last report, and its peak memory.
// `busyMs` is the longest stall in the main thread's processor time, which other programs on the machine do not lengthen.
const TICK_MS = 5;

function cpuMs() {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

let [last, lastCpu, reportedCpu, stallMs, busyMs] = [performance.now(), cpuMs(), cpuMs(), 0, 0];

setInterval(() => {
  const [now, cpu] = [performance.now(), cpuMs()];
  [stallMs, busyMs] = [Math.max(stallMs, now - last - TICK_MS), Math.max(busyMs, cpu - lastCpu)];
  [last, lastCpu] = [now, cpu];
}, TICK_MS).unref();

process.on('SIGUSR2', () => {
  const peakMb = process.resourceUsage().maxRSS / 1024;
  console.error(JSON.stringify({ stallMs, busyMs, cpuMs: cpuMs() - reportedCpu, peakMb }));
  [stallMs, busyMs, reportedCpu] = [0, 0, cpuMs()];
});
