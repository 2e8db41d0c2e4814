[(create_table (keyword_table) . (object_reference) @path)
 (create_table (keyword_exists) . (object_reference) @path)
 (create_view (object_reference) @path)
 (create_materialized_view (object_reference) @path)] @struct
(create_table (column_definitions (column_definition name: (_) @name) @property))
(create_type (object_reference) @path) @type
; A mask has spelled procedures and triggers as functions.
(create_function (object_reference) @path . (function_arguments) (function_body) @body) @function
[(create_index column: (_) @name) (create_sequence (object_reference) @path)] @constant
(create_schema (identifier) @name) @module

; Dialects differ too much for one grammar, but they agree on how a definition starts.
(ERROR (keyword_create) . (keyword_table) . (object_reference) @path @struct)
