export const round = (value: number, places = 2): number => Number(value.toFixed(places));

export const megabytes = (bytes: number): number => round(bytes / 2 ** 20, 1);

export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
