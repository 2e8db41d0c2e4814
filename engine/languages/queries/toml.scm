[(table [(bare_key) (quoted_key) (dotted_key)] @path)
 (table_array_element [(bare_key) (quoted_key) (dotted_key)] @path)
 (pair . (_) @path)] @key
(array) @local
