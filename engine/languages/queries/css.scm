(rule_set
  (selectors [
    (class_selector (class_name) @name)
    (id_selector (id_name) @name)
    (_ [
      (class_selector (class_name) @name)
      (id_selector (id_name) @name)
      (_ [(class_selector (class_name) @name) (id_selector (id_name) @name)])])])
  (block) @body) @selector
(declaration (property_name) @name (#match? @name "^--")) @variable
(keyframes_statement (keyframes_name) @name) @constant

(import_statement [(string_value) @source (call_expression (arguments (_) @source))]) @import
