/** What the engine answers: reports, a page's verdicts and explanations. */
package dev.deltagate.core.report;
