printf 'a b\nb c\nc d\nd e\n' > path.txt
reductio solve path.txt --game node-kayles --nimber --json    # {"nimber":3}
