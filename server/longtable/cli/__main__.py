from longtable.cli import main

main()
