/** Gives a function that starts each task once those before it have ended, however they ended. */
export function turns(): <T>(task: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const done = last.then(task);
    last = done.catch(() => {});
    return done;
  };
}

interface Memory<K, V> {
  get: (key: K) => V | undefined;
  set: (key: K, value: V) => unknown;
  delete: (key: K) => unknown;
}

/** What fails is tried again the next time. */
export function once<K, V>(done: Memory<K, Promise<V>>, key: K, work: () => Promise<V>): Promise<V> {
  const result =
    done.get(key) ??
    work().catch((error: unknown) => {
      done.delete(key);
      throw error;
    });
  done.set(key, result);
  return result;
}
