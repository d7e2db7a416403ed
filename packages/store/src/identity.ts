/** Holds a random name, by which a home knows its store again. It goes along when the store is copied. */
export const STORE_ID_MARK = { scope: "store", key: "id" };
