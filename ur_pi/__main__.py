from ur_pi.cli import main

main(prog_name="ur-pi")
