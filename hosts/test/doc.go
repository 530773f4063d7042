// Package test runs the trace cases through each binding, and compares their events and saves with the native engine's.
// scripts/test-hosts builds the bindings and runs it.
package test
