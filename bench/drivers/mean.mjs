/**
 * Gives the mean time in ms of each work, after one go to warm up.
 * @param {Record<string, (subject: any) => unknown>} works
 * @param {unknown} subject
 * @param {number} span for how many ms each is repeated
 */
export async function meanTimes(works, subject, span) {
  const times = {};
  for (const [name, work] of Object.entries(works)) {
    await work(subject);
    const began = Date.now();
    let count = 0;
    for (; Date.now() - began < span; count++) await work(subject);
    times[name] = (Date.now() - began) / count;
  }
  return times;
}
