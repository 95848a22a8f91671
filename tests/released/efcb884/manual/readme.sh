reductio check slime-trail-as-described --cases 50    # exits 1
