:- module(hypolog_library_help,
          [ show_contents/0,
            show_help/1                 % +Name
          ]).
:- use_module(library(error), [existence_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).

/** <module> Help at the toplevel, read from the comments of library(hypolog)
*/

%!  show_contents is det.

show_contents :-
    library_comment(Comment),
    string_concat("/** <module> ", Rest, Comment),
    string_concat(Text, "*/", Rest),
    !,
    write(Text).

%!  show_help(+Name) is det.
%
%   Name may have an arity, which is ignored.

show_help(Topic) :-
    ( nonvar(Topic), Topic = Name/_ -> true ; Name = Topic ),
    must_be(atom, Name),
    (   library_comment(Comment),
        member(End, ["(", " "]),
        atomic_list_concat(['%!  ', Name, End], Header),
        sub_string(Comment, _, _, _, Header)
    ->  split_string(Comment, "\n", "", Lines),
        forall(member(Line, Lines), show_line(Line))
    ;   existence_error(hypolog_predicate, Name)
    ).

show_line(Line) :-
    (   string_concat("%!  ", Header, Line)
    ->  writeln(Header)
    ;   string_concat("%", Text, Line),
        writeln(Text)
    ).

library_comment(Comment) :-
    module_property(hypolog, file(File)),
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), findall(Text, comment(In, Text), Comments), close(In)),
    member(Comment, Comments).

comment(In, Text) :-
    repeat,
    read_term(In, Term, [comments(Comments)]),
    (   Term == end_of_file
    ->  !,
        fail
    ;   member(_-Text, Comments)
    ).
