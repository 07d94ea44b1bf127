"""The complete search for + - * / on numbers in any order. docs/architecture.md explains the method."""
