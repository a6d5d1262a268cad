/** Single HTTP exchanges, and the credentials that go with them. */
package dev.deltagate.delivery.target.http;
