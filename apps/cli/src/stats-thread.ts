// A thread that reads transcripts for `waymark stats`.
import { workerData } from "node:worker_threads";
import { helpWithSpending } from "@x/harness/internal";

void helpWithSpending(workerData);
