/** Says why what a revision would deploy cannot be told. Whoever catches it adds the way out. */
export class Refusal extends Error {}
