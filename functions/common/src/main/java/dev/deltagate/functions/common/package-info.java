/** What every Lambda function needs: its stack's resources, logs and metrics. */
package dev.deltagate.functions.common;
