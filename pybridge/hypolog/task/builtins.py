"""What a .hyp file may use of Prolog, and which names Prolog keeps for itself."""

from hypolog.task.model import Relation


def _relations(text: str) -> frozenset[Relation]:
    return frozenset(
        Relation(name, int(arity)) for name, arity in (word.rsplit("/", 1) for word in text.split())
    )


#: Rules may call these, unless the file has a relation of the same name. None calls a goal or has an effect.
PURE = _relations("""
    true/0 false/0 fail/0 succ/2 plus/3 between/3 compare/3 atom/1 number/1 integer/1 float/1 atomic/1
    compound/1 string/1 is_list/1 length/2 member/2 memberchk/2 append/3 nth0/3 nth1/3 last/2 reverse/2
    select/3 nextto/3 permutation/2 sort/2 msort/2 sum_list/2 max_list/2 min_list/2 numlist/3 subset/2
    subtract/3 intersection/3 union/3 list_to_set/2 atom_length/2 atom_concat/3 sub_atom/5 atom_chars/2
    atom_codes/2 char_code/2 atom_number/2 upcase_atom/2 downcase_atom/2 string_concat/3 string_length/2
    string_chars/2 sub_string/5 atom_string/2 dif/2
""")

#: Arithmetic whose value depends on more than its arguments.
IMPURE_ARITHMETIC = frozenset(("random", "random_float", "cputime", "realtime"))

#: Control constructs, and the hooks that SWI-Prolog would call while it loads or prints.
RESERVED = _relations("""
    true/0 false/0 fail/0 end_of_file/0 begin_of_file/0 not/1 once/1 forall/2 findall/3 aggregate_all/3 is/2
    call/1 call/2 call/3 call/4 call/5 call/6 call/7 call/8 catch/3 throw/1 halt/0 halt/1 bagof/3 setof/3
    dynamic/1 discontiguous/1 multifile/1 initialization/1 encoding/1 redefine_system_predicate/1
    style_check/1
    term_expansion/2 term_expansion/4 goal_expansion/2 goal_expansion/4 expand_query/4 expand_answer/2
    exception/3 portray/1 message_hook/3 thread_message_hook/3 message_property/2 file_search_path/2
    library_directory/1 prolog_file_type/2 prolog_load_file/2 prolog_list_goal/1 prolog_exception_hook/4
    prolog_trace_interception/4 prolog_event_hook/1
""")

#: A program must announce that it redefines one of these. It may redefine other built-ins freely.
PROTECTED = _relations("""
    abolish/1 acyclic_term/1 arg/3 asserta/1 assertz/1 at_end_of_stream/0 at_end_of_stream/1 atom/1
    atom_chars/2 atom_codes/2 atom_concat/3 atom_length/2 atomic/1 callable/1 char_code/2 char_conversion/2
    clause/2 close/1 close/2 compare/3 compound/1 copy_term/2 current_char_conversion/2 current_input/1
    current_op/3 current_output/1 current_predicate/1 current_prolog_flag/2 float/1 flush_output/0
    flush_output/1 functor/3 get_byte/1 get_byte/2 get_char/1 get_char/2 get_code/1 get_code/2 ground/1
    integer/1 keysort/2 length/2 message_queue_create/2 message_queue_destroy/1 message_queue_property/2
    mutex_create/2 mutex_destroy/1 mutex_lock/1 mutex_property/2 mutex_trylock/1 mutex_unlock/1 nl/0 nl/1
    nonvar/1 number/1 number_chars/2 number_codes/2 numbervars/3 op/3 open/3 open/4 peek_byte/1 peek_byte/2
    peek_char/1 peek_char/2 peek_code/1 peek_code/2 phrase/2 phrase/3 predicate_property/2 put_byte/1
    put_byte/2 put_char/1 put_char/2 put_code/1 put_code/2 read/1 read/2 read_term/2 read_term/3 repeat/0
    retract/1 retractall/1 set_input/1 set_output/1 set_prolog_flag/2 set_stream_position/2 sort/2
    stream_property/2 sub_atom/5 subsumes_term/2 term_variables/2 thread_create/3 thread_detach/1
    thread_get_message/1 thread_get_message/2 thread_get_message/3 thread_peek_message/1
    thread_peek_message/2 thread_property/2 thread_self/1 thread_send_message/2 thread_signal/2
    unify_with_occurs_check/2 var/1 with_mutex/2 write/1 write/2 write_canonical/1 write_canonical/2
    write_term/2 write_term/3 writeq/1 writeq/2
""")

#: The compiler turns these goals into instructions even when they are redefined: call them by call/N.
INLINED = _relations("""
    var/1 nonvar/1 atom/1 atomic/1 number/1 integer/1 float/1 rational/1 string/1 compound/1 callable/1 arg/3
""")


def is_reserved(relation: Relation) -> bool:
    """Names that start with a symbol include `:-`, `:` and the system's own."""
    return relation in RESERVED or not relation.name[:1].isalnum()
