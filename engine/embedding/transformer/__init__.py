"""The transformer of the second pass, which reads a whole definition in context. It runs on CTranslate2."""
