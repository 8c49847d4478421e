import { ROOT } from "@x/test-fixtures";

/** The built checkout that the frozen programs are tried on. `TEST_CHECKOUT` names another, such as a release's. */
export const CHECKOUT: string = process.env.TEST_CHECKOUT ?? ROOT;
