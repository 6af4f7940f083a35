:- module(hypolog_loader,
          [ load_source/3,              % +Source, +Module, -Remarks
            source_term/4,              % +Source, +Module, -Term, -Place
            reading/3,                  % +Source, -In, :Goal
            message_text/2              % +Message, -Text
          ]).
:- use_module(library(lists), [last/2, member/2, nth1/3]).

/** <module> Loading a user's Prolog text

A Source is source(Name, Text). Plain clauses and declarations are asserted,
which is several times faster than compiling them. From the first term that
needs more, SWI-Prolog's own loader takes over. What goes wrong is thrown as
input_error(Place, Cause, Fix), with Place = place(Name, Line, Column, LineText).
In a text made of several files, a line `%#line(Line, Name)` tells where the next one comes from.
*/

:- thread_local
    listening/0,
    heard/3.                            % Kind, Message, Line

%!  load_source(+Source, +Module, -Remarks) is det.
%
%   Remarks are Place-Text pairs for what was loaded other than as written.

load_source(Source, Module, Remarks) :-
    reading(Source, In, assert_terms(In, Module, Stop)),
    (   Stop == end
    ->  Remarks = []
    ;   compile_rest(Source, Stop, Module, Remarks)
    ).

%!  reading(+Source, -In, :Goal) is nondet.
%
%   Run Goal, which reads Source from In. A syntax error is an input_error/3.

:- meta_predicate reading(+, -, 0).

reading(Source, In, Goal) :-
    Source = source(_, Text),
    setup_call_cleanup(open_string(Text, In),
                       catch(( skip_script_line(In), Goal ),
                             error(Error, Where),
                             unreadable(Error, Where, Source, In)),
                       close(In)).

unreadable(syntax_error(What), Where, Source, _) :-
    !,
    syntax_error(Source, What, Where).
unreadable(resource_error(c_stack), _, Source, In) :-
    !,
    line_count(In, Line),
    source_place(Source, Line, 1, Place),
    throw(input_error(Place, "a term is nested too deeply for Prolog's reader", "")).
unreadable(Error, Where, _, _) :-
    throw(error(Error, Where)).

skip_script_line(In) :-
    (   peek_char(In, #)
    ->  skip(In, 0'\n)
    ;   true
    ).

%   Stop is `end`, or the position of the first term that was not loaded.
assert_terms(In, Module, Stop) :-
    repeat,
    read_term(In, Term, [module(Module), term_position(Position)]),
    (   Term == end_of_file
    ->  !,
        Stop = end
    ;   catch(load_plain(Term, Module), error(_, _), fail)
    ->  fail
    ;   !,
        Stop = Position
    ).

load_plain(Term, Module) :-
    nonvar(Term),
    (   Term = (:- Directive)
    ->  nonvar(Directive),
        declaration(Directive, Module)
    ;   Term = (Head :- _)
    ->  \+ needs_compiler(Head),
        expand_term(Term, Clause),
        Clause =@= Term,
        assertz(Module:Term)
    ;   \+ needs_compiler(Term),
        assertz(Module:Term)
    ).

needs_compiler(_ --> _).
needs_compiler(_ => _).
needs_compiler(?- _).
needs_compiler(_ : _).
needs_compiler([_|_]).
needs_compiler(term_expansion(_, _)).
needs_compiler(goal_expansion(_, _)).

declaration(discontiguous(Relations), Module) :-
    dynamic(Module:Relations).
declaration(dynamic(Relations), Module) :-
    dynamic(Module:Relations).
declaration(table(Relations), Module) :-
    Relations = _/_,
    dynamic(Module:Relations),
    table(Module:Relations).
declaration(redefine_system_predicate(Head), Module) :-
    redefine_system_predicate(Module:Head).
declaration(use_module(library(Library)), Module) :-
    use_module(Module:library(Library)).
declaration(style_check(_), _).
declaration(encoding(utf8), _).

%   Blank lines stand for the part that is loaded, so that lines keep their numbers.
compile_rest(Source, Position, Module, Remarks) :-
    Source = source(Name, Text),
    stream_position_data(char_count, Position, Offset),
    stream_position_data(line_count, Position, Line),
    stream_position_data(line_position, Position, Indent),
    sub_string(Text, Offset, _, 0, Rest),
    Blank is Line - 1,
    format(string(Padded), '~*c~*c~s', [Blank, 0'\n, Indent, 0' , Rest]),
    keep_asserted(Module),
    absolute_file_name(Name, Path),
    setup_call_cleanup(( open_string(Padded, In), set_stream(In, file_name(Path)), assertz(listening) ),
                       catch(load_files(Module:Path, [stream(In), silent(true)]), Ball, hear_thrown(Ball, Path, In)),
                       ( retractall(listening), close(In) )),
    findall(heard(Kind, Message, At), retract(heard(Kind, Message, At)), Heard),
    findall(Remark, ( member(Item, Heard), remark(Item, Source, Remark) ), Remarks).

%   A directive that throws anything but an error ends the load.
hear_thrown(Ball, Path, In) :-
    (   Ball == hypolog_interrupted
    ->  throw(Ball)
    ;   line_count(In, Line),
        assertz(heard(error, format('a directive threw ~q', [Ball]), Path:Line))
    ).

%   The loader would wipe a predicate that it did not define itself.
keep_asserted(Module) :-
    forall(( current_predicate(Module:Name/Arity),
             functor(Head, Name, Arity),
             predicate_property(Module:Head, implementation_module(Module)),
             predicate_property(Module:Head, dynamic)
           ),
           multifile(Module:Name/Arity)).

:- multifile user:message_hook/3.

user:message_hook(Message, Kind, _) :-
    listening,
    memberchk(Kind, [error, warning]),
    (   source_location(File, Line)
    ->  assertz(heard(Kind, Message, File:Line))
    ;   assertz(heard(Kind, Message, unknown))
    ).

%   Throws for an error, and fails for a matter of style.
remark(heard(Kind, Message, At), Source, Place-Text) :-
    message_place(At, Source, Place),
    (   Message = error(syntax_error(What), Where),
        Source = source(Name, _),
        ( At = File:_ -> absolute_file_name(Name, File) ; true )
    ->  syntax_error(Source, What, Where)
    ;   Message = error(permission_error(modify, static_procedure, Relation), _)
    ->  format(string(Text), 'this clause is ignored: ~q is built into Prolog', [Relation])
    ;   sub_term(Part, Message),
        subsumes_term(hypolog_halt(_), Part)
    ->  Text = "a directive's call of halt is ignored"
    ;   Message = goal_failed(_, _)
    ->  Text = "this directive failed"
    ;   ( Kind == error ; Message = initialization_error(_, _, _) ; Message = error(_, _) )
    ->  message_text(Message, Cause),
        throw(input_error(Place, Cause, ""))
    ).

message_place(unknown, source(Name, _), place(Name, 0, 0, "")).
message_place(File:Line, Source, Place) :-
    Source = source(Name, _),
    (   absolute_file_name(Name, File)
    ->  source_place(Source, Line, 1, Place)
    ;   atom_string(File, Other),
        Place = place(Other, Line, 1, "")
    ).

syntax_error(Source, What, Where) :-
    arg(2, Where, Line),
    arg(3, Where, Offset),
    Column is Offset + 1,
    source_place(Source, Line, Column, Place),
    message_text(error(syntax_error(What), _), Cause),
    ( syntax_advice(What, Fix) -> true ; Fix = "" ),
    throw(input_error(Place, Cause, Fix)).

syntax_advice(operator_expected,
              "Is a full stop or a comma missing here or just before? A name with spaces or a capital needs 'quotes'.").
syntax_advice(end_of_file, "End the last clause with a full stop.").
syntax_advice(cannot_start_term, "Check that the brackets match.").

source_place(source(Whole, Text), At, Column, place(Name, Line, Column, LineText)) :-
    split_string(Text, "\n", "", Lines),
    ( nth1(At, Lines, LineText) -> true ; LineText = "" ),
    findall(Origin, marked_origin(Lines, At, Origin), Origins),
    last([Whole-At|Origins], Name-Line).

marked_origin(Lines, At, Name-Line) :-
    nth1(Number, Lines, Text),
    Number < At,
    string_concat("%#", Mark, Text),
    catch(term_string(line(First, Name), Mark), error(_, _), fail),
    integer(First),
    string(Name),
    Line is First + At - Number - 1.

%!  source_term(+Source, +Module, -Term, -Place) is nondet.
%
%   Term is in Source, and call(Place, Where) tells where.

source_term(Source, Module, Term, hypolog_loader:source_place(Source, Line, Column)) :-
    reading(Source, In, stream_term(In, Module, Term, Position)),
    stream_position_data(line_count, Position, Line),
    stream_position_data(line_position, Position, Offset),
    Column is Offset + 1.

stream_term(In, Module, Term, Position) :-
    repeat,
    read_term(In, Read, [module(Module), term_position(Position)]),
    (   Read == end_of_file
    ->  !,
        fail
    ;   Term = Read
    ).

%!  message_text(+Message, -Text) is det.
%
%   Text is what SWI-Prolog would print for Message, on one line.

message_text(Message, Text) :-
    phrase(prolog:translate_message(Message), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Text), Printed).
