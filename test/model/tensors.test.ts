import { expect, test } from "vitest";
import { free, rowsOf, tensor } from "../../shared/model/tensors.js";

test("rows are copied in the order asked for, and keep their type", () => {
  const { ids, floats } = rowsOf(
    {
      ids: tensor(Int32Array.of(1, 2, 3), 3),
      floats: tensor(Float32Array.of(1, 2, 3, 4, 5, 6), 3, 1, 2),
    },
    [2, 0],
  );
  expect([ids.data, ids.dims]).toEqual([Int32Array.of(3, 1), [2]]);
  expect([floats.data, floats.dims]).toEqual([Float32Array.of(5, 6, 1, 2), [2, 1, 2]]);
});

test("a freed array's memory is returned without a garbage collection", () => {
  const array = new Float32Array(10_000_000);
  const before = process.memoryUsage().arrayBuffers;
  free([array.subarray(1, 2)]);
  expect(before - process.memoryUsage().arrayBuffers).toBeGreaterThan(39_000_000);
  expect(array).toHaveLength(0);
});
