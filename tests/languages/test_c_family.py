"""Definitions in C and C++."""

from codexlens.engine.languages.parser import parse
from tests.languages.outline import Outline


def test_c():
    outline = Outline(
        "a.c",
        r"""
        #include <net/sock.h>
        #include "ring.h"

        /* Slots in a ring. */
        #define SLOTS 64
        #define NEXT(i) \
            ((i) + 1)
        typedef struct ring {
            int head;
        } __packed ring_t;
        typedef void (*on_full)(ring_t *);
        enum state { IDLE, BUSY };
        static int drops, *last;
        char *ring_name(void);

        /**
         * Take one slot.
         */
        static int __init
        ring_pop(ring_t *ring,
                 int wait)
        {
            int local = 0;
            for_each_slot(ring) local++;
            return local;
        }
        """,
    )
    assert outline.rows == [
        "macro SLOTS 4-5",
        "macro NEXT 6-7",
        "type ring_t 8-10",
        "struct ring 8-10",
        "property ring::head 9-9",
        "type on_full 11-11",
        "enum state 12-12",
        "constant state::IDLE 12-12",
        "constant state::BUSY 12-12",
        "variable drops 13-13",
        "variable last 13-13",
        "function ring_name 14-14",
        "function ring_pop 16-26",
    ]
    assert outline.docs == {"SLOTS": "Slots in a ring.", "ring_pop": "Take one slot."}
    assert outline.imports == ["net/sock.h", "ring.h"]
    assert outline.signature("ring_pop") == "ring_pop(ring_t *ring, int wait)"


def test_c_keeps_types_and_macros_inside_a_body():
    outline = Outline(
        "a.c",
        """
        void run(void)
        {
            struct job { int id; } job;
        }
        void stop(void)
        {
        #define RETRIES 3
        }
        """,
    )
    assert outline.rows == [
        "function run 1-4",
        "struct run::job 3-3",
        "property run::job::id 3-3",
        "function stop 5-8",
        "macro stop::RETRIES 7-7",
    ]


def test_c_reads_past_macros_that_are_not_c():
    outline = Outline(
        "a.c",
        """
        LIB_API lib_handle lib_open(void) {
            return 0;
        }

        generate_tree(static, node_, node_t)

        TEST_BEGIN(opens) {
            int local;
        }
        TEST_END

        void lib_close(void) {}
        """,
    )
    assert outline.rows == ["function lib_open 1-3", "function TEST_BEGIN 7-9", "function lib_close 12-12"]


def test_cpp():
    outline = Outline(
        "a.cpp",
        """
        #include <vector>
        namespace net::http {
        /// A pool.
        template <typename T>
        class Pool : public Base {
         public:
          Pool();
          ~Pool() {}
          T& take(int n) const;
          T& take();
          bool operator==(const Pool& other) const { return true; }
          explicit operator bool() const { return true; }
          using Item = T;
          static constexpr int kSize = 4;
        };
        template <typename T>
        T* Pool<T>::peek() {
          int local = 0;
        }
        enum class Verb { Get };
        }
        """,
    )
    assert outline.rows == [
        "module net::http 2-21",
        "class net::http::Pool 3-15",
        "method net::http::Pool::Pool 7-7",
        "method net::http::Pool::~Pool 8-8",
        "method net::http::Pool::take 9-9",
        "method net::http::Pool::take 10-10",
        "method net::http::Pool::operator== 11-11",
        "method net::http::Pool::operator bool 12-12",
        "type net::http::Pool::Item 13-13",
        "constant net::http::Pool::kSize 14-14",
        "method net::http::Pool::peek 16-19",
        "enum net::http::Verb 20-20",
        "constant net::http::Verb::Get 20-20",
    ]
    assert outline.docs == {"Pool": "A pool."}
    assert outline.imports == ["vector"]
    assert outline.signature("take") == "T& take(int n) const"


def test_a_header_may_be_cpp_full_of_macros():
    outline = Outline(
        "a.h",
        """
        #pragma once
        LIB_BEGIN_NAMESPACE
        namespace detail {
        class LIB_API Buffer {
         public:
          LIB_CONSTEXPR Buffer(int size) : size_(size) {}
          LIB_NODISCARD auto size() const -> int { return size_; }
          void lock() const LIB_EXCLUDES(mutex_) {}
        };
        }
        LIB_END_NAMESPACE
        """,
    )
    assert outline.rows == [
        "module detail 3-10",
        "class detail::Buffer 4-9",
        "method detail::Buffer::Buffer 6-6",
        "method detail::Buffer::size 7-7",
        "method detail::Buffer::lock 8-8",
    ]


def test_a_c_header_may_use_cpp_keywords_as_names():
    outline = Outline(
        "a.h",
        """
        int rename_class(struct class *class, const char *new);
        struct device { int private; };
        """,
    )
    assert outline.rows == ["function rename_class 1-1", "struct device 2-2", "property device::private 2-2"]


def test_an_attribute_with_arguments_does_not_hide_a_function():
    source = b"static __sized(1, 2) void *grab(int count, int size)\n{\n\treturn 0;\n}\n"
    assert [(found.name, found.end_line) for found in parse("a.c", source).definitions] == [("grab", 4)]
