package io.wakeline.app.postgresql;

import static io.wakeline.app.postgresql.TypeSamples.of;

import java.util.List;

/**
 * Every type that a PostgreSQL 14 column can have. Where a type has values that are equal but not the same, such as
 * {@code 1.0} and {@code 1.00}, both are here: a table without a key must tell them apart.
 */
enum TypeFamily {
    NUMBERS(
            of("boolean", "t", "f"),
            of("smallint", "-32768", "32767"),
            of("integer", "-2147483648", "2147483647"),
            of("bigint", "-9223372036854775808", "9007199254740993", "9223372036854775807"),
            of("real", "0", "-0", "0.1", "1e-45", "3.4028235e38", "NaN", "-Infinity"),
            of("float8", "0", "-0", "0.30000000000000004", "1e-300", "5e-324", "NaN", "Infinity", "-Infinity"),
            of("numeric", "1.0", "1.00", "0.1234567890123456789012345", "-1e400", "1e-400", "NaN", "Infinity"),
            of("numeric(30, 10)", "0", "-99999999999999999999.9999999999", "NaN"),
            of("money", "0.01", "-92233720368547758.08", "92233720368547758.07"),
            of("bit(5)", "00000", "10101"),
            of("varbit", "", "0", "00", "101010101")),

    TEXT(
            of("text", "", " ", "\\N", "NULL", "a\tb\nc\r\\", "'\"{,}()", "\uD83E\uDD86"),
            of("varchar(5)", "", "a", "a ", "ééééé"),
            of("char(5)", "", "a", "abcde"),
            of("bpchar", "a", "a  "),
            of("\"char\"", "a", "", "\\"),
            of("name", "", "A b"),
            of("bytea", "", "\\x00", "\\x0000", "\\x5c4e0aff"),
            of("uuid", "00000000-0000-0000-0000-000000000000", "ffffffff-ffff-4fff-bfff-fffffffffffe")),

    DOCUMENTS(
            of("json", "null", "{\"b\":1, \"a\":2,\"a\":3}", "{\"b\":1,\"a\":2,\"a\":3}", "[1e400]", "\"\\u0000\""),
            of("jsonb", "null", "1.0", "1.00", "{\"n\": 123456789012345678901234567890.123456789}", "\"\\\\N\""),
            of("jsonpath", "$.a[*] ? (@ > 1.50)", "strict $.\"b c\""),
            of("xml", "", "<a  b='1'>é &amp; <![CDATA[<]]></a>", "text<b/>", "<?xml version=\"1.1\"?><a/>"),
            of("tsvector", "", "a:1A fat:2,4C 'it''s'"),
            of("tsquery", "", "fat & (rat | !cat)", "a:*AB <2> b", "a & (b & c)")),

    TIMES(
            of("date", "1582-10-10", "4713-01-01 BC", "5874897-12-31", "infinity", "-infinity", "2024-02-03"),
            of("time", "00:00:00", "24:00:00", "23:59:59.999999"),
            of("timetz", "12:00:00+00", "13:00:00+01", "00:00:00.5-15:59"),
            of("timestamp", "2026-03-08 02:30:00", "0001-01-01 BC", "294276-12-31 23:59:59.999999", "infinity"),
            of("timestamp(0)", "1999-12-31 23:59:59"),
            of("timestamptz", "2026-11-01 05:30:00.000001+00", "1800-01-01 00:00:00+00", "-infinity"),
            of("interval", "1 day", "24 hours", "-1 year +2 mons -3 days +04:05:06.000007", "-1 day -1 hour"),
            of("interval year to month", "178000000 years", "-1 mon")),

    SHAPES_AND_ADDRESSES(
            of("point", "(0,0)", "(0.0000001,0)", "(NaN,-Infinity)"),
            of("line", "{1,-1,0}", "{2,-2,0}"),
            of("lseg", "[(0,0),(0.1,1e300)]", "[(0.1,1e300),(0,0)]"),
            of("box", "(2,2),(0,0)", "(4,1),(0,0)"),
            of("path", "[(0,0),(1,1)]", "((0,0),(1,1))", "[(5,5),(6,7)]"),
            of("polygon", "((0,0),(1,1),(1,0))", "((1,1),(1,0),(0,0))"),
            of("circle", "<(0,0),1>", "<(5,5),1>"),
            of("inet", "192.0.2.1", "192.0.2.1/24", "2001:db8::1/64"),
            of("cidr", "192.0.2.0/24", "2001:db8::/32"),
            of("macaddr", "08:00:2b:01:02:03"),
            of("macaddr8", "08:00:2b:01:02:03:04:05")),

    RANGES(
            of("int4range", "empty", "[1,5)", "(,)"),
            of("int8range", "[9007199254740993,)"),
            of("numrange", "[1.0,2]", "[1.00,2]", "(,0.5)"),
            of("daterange", "[2024-02-03,infinity]", "[2024-02-03,)"),
            of("tsrange", "(2024-02-03 04:05:06.5,2025-01-01]"),
            of("tstzrange", "[-infinity,2024-02-03 04:05:06+08)"),
            of("int4multirange", "{}", "{[1,3),[5,)}"),
            of("int8multirange", "{(,0),[9007199254740993,9007199254740995)}"),
            of("nummultirange", "{[1.0,2.0],(3,4)}"),
            of("datemultirange", "{[2024-02-03,2024-03-02)}"),
            of("tsmultirange", "{[2024-02-03,2024-03-02]}"),
            of("tstzmultirange", "{[2024-02-03 00:00+08,)}")),

    ARRAYS(
            of("integer[]", "{}", "{NULL}", "{1,2}", "[0:1]={1,2}", "{{1,2},{3,NULL}}"),
            of("text[]", "{\"\"}", "{NULL}", "{\"NULL\"}", "{\"a,b\",\"\\\"\",\"\\\\\",\"{}\"}", "{{a},{b}}"),
            of("varchar(3)[]", "{abc,\"a \"}"),
            of("numeric(5, 2)[]", "{1.5,NaN}"),
            of("json[]", "{\"null\",NULL}", "{\"{\\\"a\\\":  1}\"}"),
            of("box[]", "{(1,1),(0,0);(3,3),(2,2)}"),
            of("aclitem[]", "{}", "{postgres=arw/postgres,=r/postgres}")),

    SYSTEM(
            of("oid", "0", "4294967295"),
            of("tid", "(0,1)", "(4294967295,65535)"),
            of("xid", "3", "4294967295"),
            of("xid8", "9007199254740993"),
            of("cid", "0", "7"),
            of("pg_lsn", "0/0", "FFFFFFFF/FFFFFFFF"),
            of("pg_snapshot", "10:20:10,14,15"),
            of("txid_snapshot", "10:20:"),
            of("int2vector", "", "1 2 3"),
            of("oidvector", "", "23 25"),
            of("aclitem", "postgres=r*w/postgres"),
            of("refcursor", "a cursor")),

    /** These are stored as object numbers, which differ between databases, and mean the object of that name. */
    OBJECT_NAMES(
            of("regclass", "pg_class", "landmark"),
            of("regtype", "integer", "landmark"),
            of("regnamespace", "pg_catalog", "elsewhere"),
            of("regproc", "now"),
            of("regprocedure", "abs(integer)"),
            of("regoper", "||/"),
            of("regoperator", "+(integer,integer)"),
            of("regrole", "postgres"),
            of("regconfig", "english"),
            of("regdictionary", "simple"),
            of("regcollation", "\"C\"")),

    USER_DEFINED(
            of("mood", "sad", "it's ok", "", "NULL"),
            of("kinds.size", "S", "XL"),
            of("positive", "1", "2147483647"),
            of("digit", "9"),
            of("moods", "{}", "{sad,NULL}"),
            of("document", "{\"a\":  1}", "null"),
            of("address", "(,,)", "(\"\",1,sad)", "(\"a \"\"b\"\", c\",2,\"it's ok\")"),
            of("parcel", "(\"(x,1,sad)\",\"{S,XL}\",{})", "(\"(,,)\",,)", "(,,)"),
            of("floatrange", "empty", "[0.1,Infinity]"),
            of("floatmultirange", "{[1,2),[3,4)}"),
            of("moodrange", "[sad,\"it's ok\"]"));

    /** Run at the source only: the destination's types are Wakeline's to create. */
    static final List<String> USER_TYPES = List.of(
            "CREATE TYPE mood AS ENUM ('sad', '', 'NULL')",
            "ALTER TYPE mood ADD VALUE 'it''s ok' AFTER 'sad'",
            "CREATE SCHEMA kinds",
            "CREATE TYPE kinds.size AS ENUM ('S', 'XL')",
            "CREATE DOMAIN positive AS integer CHECK (VALUE > 0)",
            "CREATE DOMAIN digit AS positive CHECK (VALUE < 10)",
            "CREATE DOMAIN moods AS mood[]",
            "CREATE DOMAIN document AS json",
            "CREATE TYPE address AS (street text, number positive, feeling mood)",
            "CREATE TYPE parcel AS (sent_to address, sizes kinds.size[], notes json)",
            "CREATE TYPE floatrange AS RANGE (subtype = float8)",
            "CREATE TYPE moodrange AS RANGE (subtype = mood)");

    /** Run on both sides, for {@link #OBJECT_NAMES} to refer to. */
    static final List<String> NAMED_OBJECTS = List.of("CREATE TABLE landmark ()", "CREATE SCHEMA elsewhere");

    private final List<TypeSamples> types;

    TypeFamily(TypeSamples... types) {
        this.types = List.of(types);
    }

    List<TypeSamples> types() {
        return types;
    }
}
