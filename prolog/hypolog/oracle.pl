:- module(hypolog_oracle,
          [ ask_oracle/3,               % +Oracle, +Goal, -Answer
            program_oracle/3,           % +Source, +Base, -Oracle
            file_source/2,              % +File, -Source
            remote_question/2,          % +Goal, -Sent
            terminal_line/2             % +Prompt, -Line
          ]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [append/3]).
:- autoload(library(readutil), [read_file_to_string/3, read_line_to_string/2]).
:- use_module(answer_text).
:- use_module(channel).
:- use_module(loader).
:- use_module(proof).

/** <module> Who knows what is true

An oracle is one of

  - program(Module): a correct Prolog program
  - person: whoever sits at Prolog's terminal
  - remote: the Python parent of a worker, which answers as a person would
  - closure(Goal): call(Goal, Question, Answer)

The answer about a ground atom is `true`, `false` or `unknown`. About an atom with
variables it is `unknown`, or instances(Atoms, Extent), where Extent says whether
these are `all` the true instances or only `some`.
*/

:- dynamic looped/3.                    % Module, Name, Arity

most_instances(200).

%!  program_oracle(+Source, +Base, -Oracle) is det.
%
%   Load Source (loader.pl) into a new module, which sees the module Base.

program_oracle(Source, Base, program(Module)) :-
    gensym(hypolog_oracle_program_, Module),
    set_module(Module:base(Base)),
    load_source(Source, Module, _).

%!  file_source(+File, -Source) is det.

file_source(File, source(Name, Text)) :-
    absolute_file_name(File, Path, [file_type(prolog), access(read)]),
    atom_string(Path, Name),
    read_file_to_string(Path, Text, [encoding(utf8), bom(true)]).

%!  ask_oracle(+Oracle, +Goal, -Answer) is det.
%
%   A program that loops or throws does not know. At the end of a person's input,
%   `hypolog_no_answer` is thrown. Goal is not bound.

ask_oracle(closure(Closure), Goal, Answer) :-
    copy_term(Goal, Question),
    once(call(Closure, Question, Answer)).
ask_oracle(program(Module), Goal, Answer) :-
    proof_budget(Budget),
    (   ground(Goal)
    ->  program_verdict(Module, Goal, Budget, Answer)
    ;   program_instances(Module, Goal, Budget, Answer)
    ).
ask_oracle(person, Goal, Answer) :-
    until_understood(person, Goal, "", Answer).
ask_oracle(remote, Goal, Answer) :-
    until_understood(remote, Goal, "", Answer).

%   A relation that has looped is likely to loop again, and gets less for it.
program_verdict(Module, Goal, Full, Answer) :-
    functor(Goal, Name, Arity),
    ( looped(Module, Name, Arity) -> Budget is Full // 200 ; Budget = Full ),
    bounded_proof(Module:Goal, Budget, Outcome),
    ( Outcome == cut_off, Budget == Full -> assertz(looped(Module, Name, Arity)) ; true ),
    ( memberchk(Outcome, [true, false]) -> Answer = Outcome ; Answer = unknown ).

%   A call in a mode that the program was not written for often loops, so it gets
%   a small share of the budget.
program_instances(Module, Goal, Budget, Answer) :-
    most_instances(Most),
    Share is Budget // 50,
    trie_new(Found),
    bounded_proof(collect(Module:Goal, Most, Found), Share, Outcome),
    findall(Instance, trie_gen(Found, Instance), Unsorted),
    trie_destroy(Found),
    sort(Unsorted, Instances),
    (   Outcome == false
    ->  Answer = instances(Instances, all)
    ;   Instances == []
    ->  Answer = unknown
    ;   Answer = instances(Instances, some)
    ).

%   Succeeds only if there are too many. Those found outlive an error.
collect(Module:Goal, Most, Found) :-
    copy_term(Goal, Call),
    call(Module:Call),
    acyclic_term(Call),
    copy_term_nat(Call, Instance),
    trie_insert(Found, Instance),
    trie_property(Found, value_count(Most)).

until_understood(Who, Goal, Complaint, Answer) :-
    reply(Who, Goal, Complaint, Line),
    catch(text_answer(Goal, Line, Answer0), input_error(_, Cause, Fix), true),
    (   var(Cause)
    ->  Answer = Answer0
    ;   format(string(Again), '~s~n~s', [Cause, Fix]),
        until_understood(Who, Goal, Again, Answer)
    ).

reply(person, Goal, Complaint, Line) :-
    ( Complaint == "" -> true ; format('~s~n', [Complaint]) ),
    question_wording(Goal, Question, Prompt),
    format('~s~n', [Question]),
    ( terminal_line(Prompt, Line) -> true ; throw(hypolog_no_answer) ).
reply(remote, Goal, Complaint, Line) :-
    remote_question(Goal, [Text, IsGround, Term]),
    ask(["oracle", Text, IsGround, Term, Complaint], Line),
    ( string(Line) -> true ; throw(hypolog_interrupted) ).

%!  remote_question(+Goal, -Sent) is det.
%
%   Sent is [Text, IsGround, Term], from which Python makes a question.

remote_question(Goal, [Text, IsGround, Term]) :-
    question_text(Goal, Text),
    ( ground(Goal) -> IsGround = 1 ; IsGround = 0 ),
    term_variables(Goal, Variables),
    phrase(postfix(Goal, Variables), Term).

%   A flat list, since Python's reader refuses deep ones.
postfix(Term, Variables) -->
    (   { var(Term) }
    ->  { append(Before, [Variable|_], Variables), Variable == Term -> length(Before, Number) },
        [["variable", Number]]
    ;   { is_list(Term) }
    ->  postfix_all(Term, Variables),
        { length(Term, Length) },
        [["list", Length]]
    ;   { compound(Term) }
    ->  { compound_name_arguments(Term, Name, Arguments), length(Arguments, Arity), atom_string(Name, Text) },
        postfix_all(Arguments, Variables),
        [["compound", Text, Arity]]
    ;   { integer(Term) ; float(Term), abs(Term) < inf }
    ->  [["number", Term]]
    ;   { string(Term) }
    ->  [["string", Term]]
    ;   { format(string(Text), '~w', [Term]) },
        [["atom", Text]]
    ).

postfix_all([], _) -->
    [].
postfix_all([Term|Terms], Variables) -->
    postfix(Term, Variables),
    postfix_all(Terms, Variables).

%!  terminal_line(+Prompt, -Line) is semidet.
%
%   Line is what the person types. Fails at the end of the input.

terminal_line(Prompt, Line) :-
    flush_output,
    setup_call_cleanup(prompt(Old, Prompt), read_line_to_string(user_input, Line), prompt(_, Old)),
    Line \== end_of_file.
